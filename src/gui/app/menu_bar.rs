//! The menu bar on macOS. In winit's own, Quit ends the program with no chance to ask about saving.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested};
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use muda::{Menu, MenuEvent, MenuItem, PredefinedMenuItem as Usual, Submenu};

const QUIT: &str = "quit";

static IS_QUIT_CHOSEN: AtomicBool = AtomicBool::new(false);

/// It takes the world so that it runs on the main thread.
pub(super) fn install(world: &mut World) -> Result {
    let proxy = (**world.resource::<EventLoopProxyWrapper>()).clone();
    MenuEvent::set_event_handler(Some(Arc::new(move |event: MenuEvent| {
        IS_QUIT_CHOSEN.fetch_or(event.id == QUIT, Ordering::Relaxed);
        proxy.send_event(WinitUserEvent::WakeUp).ok();
    })));
    let quit = MenuItem::with_id(QUIT, "Quit Hexwatch", true, Some("Cmd+Q".parse()?));
    let (hide, hide_others) = (Usual::hide(None), Usual::hide_others(None));
    let own =
        Submenu::with_items("Hexwatch", true, &[&hide, &hide_others, &Usual::separator(), &quit])?;
    let (minimize, close) = (Usual::minimize(None), Usual::close_window(None));
    let window = Submenu::with_items("Window", true, &[&minimize, &close])?;
    let menu = Menu::with_items(&[&own, &window])?;
    menu.init_for_nsapp();
    // The entries work for as long as it is kept.
    world.insert_non_send(menu);
    Ok(())
}

/// Quit does what the close button of the GM's window does.
pub(super) fn attend(
    window: Single<Entity, With<PrimaryWindow>>,
    mut requests: MessageWriter<WindowCloseRequested>,
) {
    if IS_QUIT_CHOSEN.swap(false, Ordering::Relaxed) {
        requests.write(WindowCloseRequested { window: *window });
    }
}
