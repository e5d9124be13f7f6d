// The little of Node that the scripts use. Its full types would also let the page use it.
declare module "node:fs" {
  export function readFileSync(path: string | URL, encoding: "utf8"): string;
}
declare module "node:process" {
  export const argv: string[];
  export function exit(code: number): never;
}
