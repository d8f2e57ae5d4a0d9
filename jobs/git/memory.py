"""Settings that bound git's memory. Its defaults map whole packs, and keep 96 MiB of files for each thread."""

ROOMY_MB = 4_096
"""From this much memory on git keeps its defaults, with which it reads history a tenth faster."""
READING_LIMITS = ("core.deltaBaseCacheLimit=32m", "core.packedGitWindowSize=4m", "core.packedGitLimit=32m")
FETCHING_LIMITS = (*READING_LIMITS, "pack.threads=2", "pack.windowMemory=32m", "pack.deltaCacheSize=16m")
"""A fetch indexes a pack, and now and then repacks the mirror."""
