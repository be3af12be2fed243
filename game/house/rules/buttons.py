"""The bits of `Command.buttons` in Zombie House."""

RUN = 1
ATTACK = 2
