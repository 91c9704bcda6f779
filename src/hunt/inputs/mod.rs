//! The inputs that a hunt tries, and ways to make them smaller.

mod cuts;
pub mod edit;
mod general;
mod sketch;
mod source;
mod tunnel;
mod warp;

pub use source::Inputs;

use crate::catalogue;
use crate::solution::Oracle;
use crate::source::Problem;

/// An error if the rule set's limits do not say enough.
pub fn inputs_for(oracle: &Oracle) -> Result<Box<dyn Inputs>, Problem> {
    Ok(if oracle.rules == catalogue::tunnel() {
        Box::new(tunnel::Tunnel)
    } else if oracle.rules == catalogue::warp() {
        Box::new(warp::Warp { assumed: oracle.assumed })
    } else {
        Box::new(general::General::new(&oracle.rules, oracle.assumed.options)?)
    })
}
