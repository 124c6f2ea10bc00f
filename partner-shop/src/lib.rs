//! Birchline, a sample furniture shop. It knows nothing of Leeway but the shop protocol.

pub mod catalogue;
pub mod picture;
pub mod till;

#[cfg(target_arch = "wasm32")]
mod storefront;
#[cfg(target_arch = "wasm32")]
mod studio_link;
