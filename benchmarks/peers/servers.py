"""The servers that genepool is compared with."""

import random
import sys

from tests.server import ROOT, Server

PEERS_PYTHON = ROOT / ".venv-peers/bin/python"
METRICS = ("best", "mean", "worst", "std")


class Bare(Server):
    def __init__(self, folder, prefix):
        super().__init__(folder, db=folder / "bare.db", cwd=ROOT / "benchmarks/peers")
        options = ["--bind", f"127.0.0.1:{self.port}", "--threads", "4", "--keep-alive", "30"]
        self.command = [*prefix, sys.executable, "-m", "gunicorn", *options, "--no-control-socket"]
        self.command.append("bare:app")


class Mlflow(Server):
    """One worker on SQLite, with nothing optional running."""

    health_path = "/api/2.0/mlflow/experiments/get?experiment_id=0"

    def __init__(self, folder, prefix):
        quiet = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_MODEL_CATALOG_URI": ""}
        quiet |= {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false", "HOME": str(folder)}
        super().__init__(folder, environment=quiet, cwd=folder)
        self.command = [
            *(*prefix, PEERS_PYTHON, "-m", "mlflow", "server", "--workers", "1"),
            *("--host", "127.0.0.1", "--port", str(self.port)),
            "--uvicorn-opts=--no-access-log --timeout-keep-alive 30",
            *("--backend-store-uri", f"sqlite:///{folder}/mlflow.db"),
        ]

    def call(self, path, body):
        headers = {"Content-Type": "application/json"}
        answer = self.request("POST", f"/api/2.0/mlflow/{path}", body, headers)
        assert answer.status == 200, answer.text
        return answer.json

    def store_history(self, steps):
        run_id = self.call("runs/create", {"experiment_id": "0"})["run"]["info"]["run_id"]
        for first in range(0, steps, 250):
            batch = [
                {"key": key, "value": random.random(), "timestamp": 1, "step": step}
                for step in range(first, first + 250)
                for key in METRICS
            ]
            self.call("runs/log-batch", {"run_id": run_id, "metrics": batch})
        return run_id

    def read_history(self, run_id):
        path = f"/api/2.0/mlflow/metrics/get-history?run_id={run_id}&max_results=25000&metric_key="
        return [self.get(path + key)["metrics"] for key in METRICS]
