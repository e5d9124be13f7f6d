mod dice;
mod montage;
