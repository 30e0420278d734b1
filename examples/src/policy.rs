pub const MAX_RENEWAL_DAYS: u64 = 28;
