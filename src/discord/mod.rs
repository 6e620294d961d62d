pub fn serve(_: Option<&std::path::Path>) -> anyhow::Result<()> {
    Ok(())
}
pub fn check_health(_: Option<&std::path::Path>) -> anyhow::Result<()> {
    Ok(())
}
