"""What a player is told over the picture. `prompts` and `guide` choose the words, and `hud` draws them."""
