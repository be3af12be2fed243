"""Every GL call. `Renderer` draws a scene into a context that `engine.platform` has made current."""
