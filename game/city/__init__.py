"""The Walled City: a streamed open world, played as a client of its own server."""
