"""Files into plain arrays: models, images and sounds. Nothing here draws or plays."""
