"""What scenes share: themes, cards, placement, icons, the camera and solids."""

# Raise this when a change to picture/, kit/, engine/, a theme or prompts/common.json alters any sample.
VERSION = 1
