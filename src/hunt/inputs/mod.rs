//! The inputs that a hunt tries, and ways to make them smaller.

pub mod edit;
mod source;
mod tunnel;
mod warp;

pub use source::Inputs;

use crate::catalogue;
use crate::solution::Oracle;

pub fn inputs_for(oracle: &Oracle) -> Box<dyn Inputs> {
    if oracle.rules == catalogue::tunnel() {
        Box::new(tunnel::Tunnel)
    } else {
        Box::new(warp::Warp { assumed: oracle.assumed })
    }
}
