pub mod catalogue;
pub mod fines;
pub mod holds;
pub mod loans;
pub mod policy;
