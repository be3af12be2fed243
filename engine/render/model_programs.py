"""Draws models with one set of shaders, compiled both for skinned meshes and for rigid ones."""

from collections.abc import Callable

from engine.render.device import Owner
from engine.render.materials import Materials
from engine.render.meshes import GpuModel
from engine.render.shaders import Constants, Program


class ModelPrograms:
    """The pair of programs, with `SKINNED` true in one and false in the other."""

    def __init__(self, owner: Owner, constants: Constants, *files: str) -> None:
        self.skinned = Program(owner, {**constants, "SKINNED": True}, *files)
        self.rigid = Program(owner, {**constants, "SKINNED": False}, *files)

    def draw(
        self,
        models: list[GpuModel],
        materials: Materials | None = None,
        set_up: Callable[[Program], None] | None = None,
    ) -> None:
        """Draw every placed copy, skinned ones first. `set_up` sets the pass's own uniforms in each program.

        The rigid program is left in use.
        """
        if materials:
            materials.forget_binding()
        for program, skinned in ((self.skinned, True), (self.rigid, False)):
            program.use()
            if set_up:
                set_up(program)
            for model in models:
                if bool(model.joint_count) is skinned:
                    model.draw(program, materials)
