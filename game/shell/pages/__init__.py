"""The pages that every game shares. Each is a function that lists widgets; `engine.ui.menus` lays them out."""
