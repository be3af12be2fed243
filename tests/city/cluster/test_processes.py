"""`serve --nats` as processes, on a real nats-server."""

import contextlib
import signal
import socket

import pytest

from engine.net.cluster.nats_bus import NatsBus
from engine.net.credentials import Credentials
from game.city.launch import CitySetup
from game.city.together.cluster.blocks import NAMES
from game.city.together.cluster.founding import BUCKET, found
from game.shell.cli import main
from harness.cluster_runs import Cluster, Processes


def test_players_and_their_stones_outlive_a_paused_server_a_killed_one_and_a_restart_of_nats(tmp_path):
    def runs_all(server):
        return cluster.log_of(server).rpartition("Running: ")[2].startswith(", ".join(NAMES))

    with Cluster(tmp_path) as cluster:
        cluster.open(CitySetup(size=4), servers=2, shuttles=4)
        paused, killed = cluster.servers
        cluster.run_until_all_cross()

        paused.send_signal(signal.SIGSTOP)
        cluster.run_until("one runs all", lambda: runs_all(killed) and len(set(cluster.owners)) == 1)
        paused.send_signal(signal.SIGCONT)
        cluster.run_until("it is given blocks again", lambda: len(set(cluster.owners)) == 2)
        cluster.run_until_all_cross()

        killed.kill()
        cluster.run_until("the other runs all", lambda: runs_all(paused))
        cluster.run_until_all_cross()

        cluster.nats.terminate()
        cluster.run_until("it says so", lambda: "stands still until it can" in cluster.log_of(paused))
        cluster.nats.wait(60)
        told = cluster.log_of(paused).count("is back")
        cluster.nats, _ = cluster.start_nats("-js", port=int(cluster.url.rpartition(":")[2]))
        cluster.run_until("it is back", lambda: cluster.log_of(paused).count("is back") > told)
        cluster.run_until_all_cross()

        assert all(shuttle.player["load"] for shuttle in cluster.shuttles)
        assert list(cluster.stop_and_count().values()) == [1] * 8
        assert paused.returncode == 0 and "Traceback" not in cluster.log_of(paused)


def refusal(capsys, url, *options):
    assert main(["serve", "--listen", "127.0.0.1:0", "--nats", url, *options]) == 2
    return capsys.readouterr().err


def test_a_nats_that_cannot_be_used_is_named_without_its_password(tmp_path, capsys):
    with Processes(tmp_path) as processes, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert f"NATS at {place} does not answer" in refusal(capsys, f"nats://ann:sesame@{place}")
        _, url = processes.start_nats("--user", "ann", "--pass", "sesame")
        assert "refused the user or password" in refusal(capsys, url.replace("//", "//ann:barley@"))
        told = refusal(capsys, url.replace("//", "//ann:sesame@"))
        assert "has no JetStream" in told and "sesame" not in told


@pytest.mark.parametrize("url", ["", "nats://", "nats://127.0.0.1:port"])
def test_what_is_no_address_is_refused(url, capsys):
    assert "not the address of a NATS server" in refusal(capsys, url)


def test_a_server_of_another_seed_or_size_is_refused(tmp_path, capsys):
    with Processes(tmp_path) as processes:
        _, url = processes.start_nats("-js")
        with contextlib.closing(NatsBus(url, BUCKET)) as bus:
            found(bus, CitySetup(seed=7, size=4), Credentials(bytes(32)))
        for seed, size in (("8", "4"), ("7", "5")):
            assert "--seed 7 --sectors 4" in refusal(capsys, url, "--seed", seed, "--sectors", size)
