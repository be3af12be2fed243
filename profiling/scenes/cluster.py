"""Four servers that share the Walled City through NATS: crossings, and the death of one."""

import time

import psutil

from harness.scene import Bench, Budget, NotMeasurableError, Scene

SERVERS, SHUTTLES, CROSSINGS = 4, 12, 1000
LONGEST_RUN = 600.0  # seconds


def _cross_and_kill(bench: Bench) -> None:
    from game.city.launch import CitySetup
    from harness.cluster_runs import Cluster, nats_program

    if not nats_program():
        raise NotMeasurableError("It needs nats-server")
    with Cluster(bench.folder) as cluster:
        cluster.open(CitySetup(), SERVERS, SHUTTLES)
        servers, goal = [psutil.Process(each.pid) for each in cluster.servers], bench.shortened(CROSSINGS)
        began, before = time.monotonic(), cluster.crossed
        busy = -sum(sum(each.cpu_times()[:2]) for each in servers)
        cluster.run_until("they have crossed", lambda: cluster.crossed >= before + goal, LONGEST_RUN)
        busy += sum(sum(each.cpu_times()[:2]) for each in servers)
        seconds = time.monotonic() - began
        bench.record("crossings a second", goal / seconds, "", "higher")
        bench.record("share of a core that a server takes", busy / seconds / SERVERS, "", "lower")

        cluster.servers[0].kill()
        killed_at = time.monotonic()
        cluster.run_until("its block is taken over", lambda: len(set(cluster.owners)) < SERVERS)
        bench.record("take-over", time.monotonic() - killed_at, "s", "lower")
        cluster.run_until_all_are_shown()
        bench.record("all playing again", time.monotonic() - killed_at, "s", "lower")
        cluster.run_until_all_cross()

        bench.record("crossings", cluster.crossed, "")
        dropped = sum(not each.player["load"] for each in cluster.shuttles)
        counts = cluster.stop_and_count().values()
        bench.record("lost", sum(count == 0 for count in counts), "", "lower")
        bench.record("duplicated", sum(count > 1 for count in counts), "", "lower")
        bench.record("dropped", dropped, "", "lower")


SCENES = [
    Scene(
        "cluster",
        f"{SHUTTLES} bots carry stones {CROSSINGS:,} times between {SERVERS} server processes; then one is killed",
        _cross_and_kill,
        (
            Budget("Players and objects lost at borders", "lost", 0, ""),
            Budget("Players and objects duplicated at borders", "duplicated", 0, ""),
            Budget("A killed server's players play again", "all playing again", 5, "s"),
        ),
        once=True,
        opt_in=True,
    )
]
