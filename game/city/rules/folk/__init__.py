"""What the city's people and goats want.

`system.Folk` peoples each sector and runs `tick.think`, one kernel over everybody. A mind chooses an errand
(`errands`), walks there (`walking`) and stays a while (`pastimes`), unless `company` or `alarm` interrupts it.
"""
