"""Draws models with one set of shaders, compiled both for skinned meshes and for rigid ones."""

from collections.abc import Iterator

from engine.render.device import Owner
from engine.render.materials import Materials
from engine.render.meshes import GpuModel
from engine.render.shaders import Constants, Program


class ModelPrograms:
    """The pair of programs, with `SKINNED` true in one and false in the other."""

    def __init__(self, owner: Owner, constants: Constants, *files: str) -> None:
        self.skinned = Program(owner, {**constants, "SKINNED": True}, *files)
        self.rigid = Program(owner, {**constants, "SKINNED": False}, *files)

    def each(self) -> Iterator[Program]:
        """Use each in turn, so that the caller can set its uniforms."""
        for program in (self.skinned, self.rigid):
            program.use()
            yield program

    def draw(self, models: list[GpuModel], materials: Materials | None = None) -> None:
        """Draw every placed copy, skinned ones first. The rigid program is left in use."""
        if materials:
            materials.forget_binding()
        for program, skinned in zip(self.each(), (True, False), strict=True):
            for model in models:
                if bool(model.joint_count) == skinned:
                    model.draw(program, materials)
