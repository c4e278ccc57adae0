"""Handing a folder of levels over as one zip. A pack is data, and never holds code."""

from game.packs.building import build_pack, write_manifest
from game.packs.installing import AlreadyInstalled, install_pack

__all__ = ["AlreadyInstalled", "build_pack", "install_pack", "write_manifest"]
