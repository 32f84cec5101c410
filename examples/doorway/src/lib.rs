//! A robot asks a door by radio to let it through. stateright tries every order in which their
//! messages can arrive or be lost, and finds one in which the robot drives into a shut door.

pub mod chart;
pub mod event;
pub mod model;
pub mod radio;
pub mod replay;
