"""What more than one game needs: characters, cameras, tile meshes and grid files."""
