"""The player's own folders: the platform's, or else the one that `AFTERIMAGE_HOME` names. Nothing is created."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs


def settings_folder() -> Path:
    """For what the player has chosen, and may edit."""
    return _folder(platformdirs.user_config_path)


def saves_folder() -> Path:
    """For progress."""
    return _folder(platformdirs.user_data_path)


def log_folder() -> Path:
    """For crash reports."""
    return _folder(platformdirs.user_log_path, "logs")


def _folder(of_platform: Callable[..., Path], within_home: str = "") -> Path:
    if home := os.environ.get("AFTERIMAGE_HOME"):
        return Path(home).expanduser().absolute() / within_home
    return of_platform("afterimage", appauthor=False)
