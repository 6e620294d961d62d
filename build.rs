fn main() {
    // `sqlx::migrate!` would not notice a new file by itself.
    println!("cargo::rerun-if-changed=migrations");
}
