//! A value that is worked out when it is first read.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

/// Reads as the value. Until then it takes only the room of its recipe.
#[derive(Clone)]
pub(crate) struct Deferred<T> {
    value: OnceLock<T>,
    /// There is one if there is no value.
    recipe: Option<Arc<dyn Fn() -> T + Send + Sync>>,
}

impl<T> Deferred<T> {
    pub(crate) fn new(recipe: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self { value: OnceLock::new(), recipe: Some(Arc::new(recipe)) }
    }

    /// The value, if it has been worked out.
    pub(crate) fn at_hand(&self) -> Option<&T> {
        self.value.get()
    }
}

impl<T: Default> Default for Deferred<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T> From<T> for Deferred<T> {
    fn from(value: T) -> Self {
        Self { value: value.into(), recipe: None }
    }
}

impl<T> Deref for Deferred<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value.get_or_init(|| self.recipe.as_ref().expect("it has a value or a recipe")())
    }
}

impl<T> DerefMut for Deferred<T> {
    fn deref_mut(&mut self) -> &mut T {
        if let Some(recipe) = self.recipe.take() {
            self.value.get_or_init(|| recipe());
        }
        self.value.get_mut().expect("it has a value or a recipe")
    }
}

impl<T: fmt::Debug> fmt::Debug for Deferred<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}
