//! Says what state an object is in, why, and what to do about it.

pub mod conventions;
pub mod events;
pub mod kueue;
