//! Shows that long work is under way. Quick work, and a standard error that is no terminal, get nothing.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// Does the work behind a spinner, which becomes a bar if the work gives it a length.
pub(super) fn during<T>(doing: &'static str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    during_if(true, doing, work)
}

/// For work that prints as it goes. On a terminal its own lines show how far it is.
pub(super) fn while_printing<T>(doing: &'static str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    during_if(!io::stdout().is_terminal(), doing, work)
}

fn during_if<T>(is_wanted: bool, doing: &'static str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = &ProgressBar::hidden().with_message(doing);
    if !is_wanted || !io::stderr().is_terminal() {
        return work(bar);
    }
    thread::scope(|scope| {
        let (_is_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let goes_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on(PATIENCE) {
                bar.set_style(style(bar.length().is_some()));
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on(REDRAW) {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        work(bar)
    })
}

fn style(has_length: bool) -> ProgressStyle {
    let template = if has_length {
        "{msg} {bar:30} {human_pos} of {human_len}"
    } else {
        "{spinner} {msg}, {elapsed}"
    };
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner())
}
