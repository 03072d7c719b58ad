import os
import re
import signal
import socket
from pathlib import Path

import httpx

from gurgitate_site.postgres.cluster import Cluster
from tests.rig.server import PATIENCE, Server, gurgitate, wait_for

CLAIM_LINK = r"one-time link: (\S+)"


def get(url, **options):
    return httpx.get(url, timeout=PATIENCE, trust_env=False, **options)


def refusal(result):
    assert result.returncode == 1
    (sentence,) = result.stderr.splitlines()
    return sentence


def is_free(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def postgres_pid(cluster):
    return int((cluster.data / "postmaster.pid").read_text().split()[0])


def test_a_new_site_survives_every_way_of_being_stopped(data_folder, subtests):
    cluster = Cluster(data_folder)
    server = Server(env={"GURGITATE_DATA_DIR": data_folder})
    server.launch()
    server.wait_to_print("Setting up a new site")
    server.kill()
    left_running = postgres_pid(cluster)

    with server:
        results_url = f"{server.url}/leagues/demo/results.csv"
        results = get(results_url).raise_for_status().text

        with subtests.test("a killed first start is finished by the next"):
            assert postgres_pid(cluster) == left_running
            assert len(results.splitlines()) > 17
            assert get(server.wait_to_print(CLAIM_LINK)[1]).status_code == 200

        with subtests.test("a killed Postgres is started again"):
            os.kill(postgres_pid(cluster), signal.SIGKILL)
            wait_for(lambda: not cluster.is_running(), "Postgres to die")
            wait_for(
                lambda: get(results_url).is_success and cluster.is_running(), "Postgres to return"
            )
            assert get(results_url).text == results

        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with subtests.test("everything stops, and the data stays", signal=stop.name):
                server.restart()
                assert get(results_url).text == results
                os.killpg(server.process.pid, stop)
                server.wait()
                assert server.process.returncode == 0
                assert not cluster.is_running()
                assert "Traceback" not in server.output
                assert "Setting up" not in server.output


def test_our_other_commands_work_on_a_new_data_folder(data_folder):
    result = gurgitate("changepassword", "nobody", GURGITATE_DATA_DIR=data_folder)
    assert refusal(result) == "CommandError: user 'nobody' does not exist"
    assert not Cluster(data_folder).is_running()


def test_database_url_gets_no_private_cluster_and_no_demo(site):
    assert get(f"{site.url}/leagues/demo/").status_code == 404
    assert "Setting up" not in site.output
    assert "server" not in get(site.url).headers


def test_workers_do_not_outlive_a_killed_launcher(transactional_db):
    with Server.on_test_database("--workers", "2") as server:
        server.kill()
        wait_for(lambda: is_free(server.port), "the workers to give up the port")


def test_a_busy_port_is_reported_before_anything_is_made(data_folder):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = gurgitate("--port", port, GURGITATE_DATA_DIR=data_folder)
    assert refusal(result).startswith(f"Port {port} is in use")
    assert not any(data_folder.iterdir())


def test_missing_postgres_says_what_to_install(data_folder):
    result = gurgitate("--port", 0, GURGITATE_DATA_DIR=data_folder, PATH=data_folder)
    assert "install postgresql" in refusal(result)


def test_a_database_that_does_not_answer_is_named_as_the_fault(data_folder):
    url = f"postgres://ann@/eat?host={data_folder}"
    result = gurgitate("--port", 0, DATABASE_URL=url, GURGITATE_DATA_DIR=data_folder)
    assert refusal(result).endswith("check DATABASE_URL.")


def test_help_lists_our_commands_and_creates_nothing(data_folder):
    result = gurgitate("--help", GURGITATE_DATA_DIR=data_folder)
    listed = {line.split()[0] for line in result.stdout.splitlines() if line.startswith("  ")}
    assert {"serve", "demo", "replay"} <= listed
    assert "makemigrations" not in listed
    settings = re.compile(r"GURGITATE_[A-Z_]+")
    manual = Path("docs/running.md").read_text()
    assert set(settings.findall(result.stdout)) == set(settings.findall(manual))
    assert not any(data_folder.iterdir())
