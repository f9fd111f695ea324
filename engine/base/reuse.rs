//! `Clone` for what is cloned in a search's inner loop.

/// Like `#[derive(Clone)]`, but `clone_from` goes field by field, and so keeps every allocation.
macro_rules! clone_reusing {
    ($type:ty { $($field:tt),* $(,)? }) => {
        impl Clone for $type {
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_reusing;
