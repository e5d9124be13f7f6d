//! What panels and input work with.
//!
//! Bevy cannot give a system the whole world to read and a resource to change, and a panel needs
//! both. So [`run`] and [`show`] lend a function the resources that its signature names.

use bevy::ecs::component::Mutable;
use bevy::ecs::world::CommandQueue;
use bevy::prelude::*;

use super::map::MapDisplay;
use super::notice::Notice;
use super::preferences::Preferences;
use super::redraw::{redraw, redraw_if};
use super::selection::{EditorPage, Pointer, Selection};
use super::tools::Tools;
use crate::game::own_token::OwnToken;
use crate::game::{Campaign, Gesture};
use crate::session::{GivenBy, Session};
use crate::sim::conflict::commands::PARTY;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

/// The game to read, and what nearly every panel changes. Anything else is a further parameter.
pub(crate) struct UiContext<'a> {
    /// It lacks the resources that have been lent.
    pub(crate) world: &'a World,
    pub(crate) session: &'a mut Session,
    /// It shows the seat's view, or a narrower one.
    pub(crate) display: &'a mut MapDisplay,
    pub(crate) selection: &'a mut Selection,
    pub(crate) tools: &'a mut Tools,
    deferred: &'a mut CommandQueue,
}

/// A function of some input, a [`UiContext`] and up to three more resources.
pub(crate) trait WithInput<Input, Lent> {
    fn call(self, input: Input, world: &mut World, deferred: &mut CommandQueue);
}

/// The same with no input.
pub(crate) trait WithContext<Lent> {
    fn call(self, world: &mut World, deferred: &mut CommandQueue);
}

macro_rules! lend {
    ($world:ident; ; $call:expr) => { $call };
    ($world:ident; $name:ident: $type:ty, $($rest:ident: $types:ty,)*; $call:expr) => {
        _ = $world.try_resource_scope(|$world, $name: Mut<$type>| {
            let $name = $name.into_inner();
            lend!($world; $($rest: $types,)*; $call)
        })
    };
}

macro_rules! lending {
    ($($name:ident: $type:ident),*) => {
        impl<I, F, $($type: Resource<Mutability = Mutable>),*> WithInput<I, ($($type,)*)> for F
        where F: FnOnce(I, &mut UiContext, $(&mut $type),*) {
            fn call(self, input: I, world: &mut World, deferred: &mut CommandQueue) {
                lend!(
                    world;
                    $($name: $type,)* session: Session, display: MapDisplay, selection: Selection, tools: Tools,;
                    self(input, &mut UiContext { world, session, display, selection, tools, deferred }, $($name),*)
                )
            }
        }

        impl<F, $($type: Resource<Mutability = Mutable>),*> WithContext<($($type,)*)> for F
        where F: FnOnce(&mut UiContext, $(&mut $type),*) {
            fn call(self, world: &mut World, deferred: &mut CommandQueue) {
                let ignoring = |(), cx: &mut UiContext, $($name: &mut $type),*| self(cx, $($name),*);
                WithInput::call(ignoring, (), world, deferred);
            }
        }
    };
}

lending!();
lending!(a: A);
lending!(a: A, b: B);
lending!(a: A, b: B, c: C);

/// Calls a function, unless a resource that it names is not there, as that of a closed dialog.
pub(crate) fn run<Lent>(world: &mut World, function: impl WithContext<Lent>) {
    deferring(world, |world, deferred| function.call(world, deferred));
}

/// Like [`run`], for a function that first takes a `Ui` or the state of the keys.
pub(crate) fn show<I, Lent>(input: I, world: &mut World, function: impl WithInput<I, Lent>) {
    deferring(world, |world, deferred| function.call(input, world, deferred));
}

/// Makes a system of a function that [`run`] takes.
pub(crate) fn system<Lent>(function: impl WithContext<Lent> + Copy) -> impl FnMut(&mut World) {
    move |world| run(world, function)
}

fn deferring(world: &mut World, act: impl FnOnce(&mut World, &mut CommandQueue)) {
    let mut deferred = CommandQueue::default();
    act(world, &mut deferred);
    redraw_if(world, !deferred.is_empty() || world.resource::<Session>().is_busy(world));
    deferred.apply(world);
}

impl<'a> UiContext<'a> {
    /// Does something with the whole world, as soon as the function that has this context returns.
    pub(crate) fn defer(&mut self, act: impl FnOnce(&mut World) + Send + 'static) {
        self.deferred.push(act);
    }

    /// Changes a resource that has not been lent, if it is there.
    pub(crate) fn edit<R: Resource<Mutability = Mutable>>(
        &mut self,
        edit: impl FnOnce(&mut R) + Send + 'static,
    ) {
        self.defer(|world| _ = world.get_resource_mut::<R>().map(|it| edit(it.into_inner())));
    }

    /// A dialog, a notice or a screen is a resource that is there while it is open.
    pub(crate) fn open(&mut self, resource: impl Resource) {
        self.defer(|world| world.insert_resource(resource));
    }

    pub(crate) fn close<R: Resource>(&mut self) {
        self.defer(|world| _ = world.remove_resource::<R>());
    }

    pub(crate) fn warn(&mut self, text: impl ToString) {
        self.open(Notice::warning(text));
    }

    pub(crate) fn inform(&mut self, text: impl ToString) {
        self.open(Notice::success(text));
    }

    /// The command is carried out at the start of the next frame.
    pub(crate) fn issue(&mut self, command: impl Into<AnyCommand>) {
        self.session.issue(command, GivenBy::Button);
    }

    /// Like [`Self::issue`]. Commands that follow each other in one gesture are undone together.
    pub(crate) fn issue_in(&mut self, gesture: Gesture, command: impl Into<AnyCommand>) {
        self.session.issue(command, GivenBy::Gesture(gesture));
    }

    pub(crate) fn rules(&self) -> &'a Ruleset {
        self.world.resource::<Rules>()
    }

    pub(crate) fn preferences(&self) -> &'a Preferences {
        self.world.resource()
    }

    pub(crate) fn title(&self) -> &'a str {
        &self.world.resource::<Campaign>().name
    }

    pub(crate) fn is_gm(&self) -> bool {
        self.session.seat().is_gm()
    }

    /// Whose view is on screen.
    pub(crate) fn viewer(&self) -> &Viewer {
        self.display.viewer()
    }

    /// That of the map on screen.
    pub(crate) fn grid(&self) -> Grid {
        self.display.view.grid
    }

    /// The map on screen as it truly is, for the GM's tools.
    pub(crate) fn true_map(&self) -> &'a HexMap {
        self.world.resource::<Maps>().get(self.display.map)
    }

    /// The party whose journey is on screen, as it truly is. A player's panels read the view instead.
    pub(crate) fn party(&self) -> Option<PartyRef<'a>> {
        let id = self.display.view.journey.as_ref()?.id;
        PartyRef::all(self.world).find(|party| party.id == id)
    }

    /// What an order calls that party.
    pub(crate) fn party_word(&self) -> Ident {
        self.session.party.clone().unwrap_or(PARTY.into())
    }

    /// The `[on MAP]` of a command for the map on screen.
    pub(crate) fn on_map(&self) -> Option<Ident> {
        Some(self.true_map().id.clone())
    }

    pub(crate) fn pointer(&self) -> Pointer {
        *self.world.resource()
    }

    pub(crate) fn hovered_hex(&self) -> Option<Hex> {
        let hex = self.display.camera.hex_at(self.pointer().at?);
        self.grid().contains(hex).then_some(hex)
    }

    /// The selected token, if it is one that the view on screen may command.
    pub(crate) fn actor(&self) -> Option<OwnToken<'a>> {
        let token = OwnToken::open(self.world, self.viewer(), self.selection.token?);
        token.filter(|token| token.position().map == self.display.map)
    }

    pub(crate) fn select(&mut self, id: Option<TokenId>) {
        if let Some(token) = id.and_then(|id| TokenRef::of(self.world, id)) {
            self.session.echo(|| format!("# selected {}", token.name));
        }
        self.selection.page = id.map_or(self.selection.page, |_| EditorPage::Token);
        self.selection.shows_token = id.is_some() && (self.is_gm() || !self.display.view.is_timed);
        self.selection.token = id;
        redraw(self.world);
    }

    pub(crate) fn view_as(&mut self, viewer: Viewer) {
        self.session.echo(|| format!("# viewing as {}", viewer.label(self.world)));
        if let Viewer::Token(id) = viewer {
            self.selection.token = Some(id);
        }
        self.display.view_as(self.world, viewer);
        self.selection.menu = None;
        redraw(self.world);
    }

    /// Stops the clock and closes the map's menu, for something that takes the whole window.
    pub(crate) fn interrupt_play(&mut self) {
        self.session.pause();
        self.selection.menu = None;
    }
}
