pub mod catalogue;
pub mod holds;
pub mod loans;
pub mod policy;
