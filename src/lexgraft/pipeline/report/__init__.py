"""The page that a build writes about itself."""
