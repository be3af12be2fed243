"""What stands where before anything happens: the city's streets, and the areas beyond its gates.

`city.CityPlan` gives each `sector.Sector` on demand, as plain arrays. The rules walk on them and the view meshes them.
"""
