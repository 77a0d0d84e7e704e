"""A visit to the page's routes, which leaves one of everything in a study folder."""

import time

from tests.release.surface import INPUTS, keys_of


class Tour:
    """`keys` has the keys of each answer, and `kept` the addresses of what the folder now holds."""

    def __init__(self, client, folder):
        self.client, self.folder, self.keys, self.kept = client, folder, {}, []
        self.spot = self.solved("turn.toml")
        self.explore()
        self.exploit()
        self.set_up()
        self.flops()
        self.hands()

    def ask(self, name, path, body=None, keep=False):
        answer = self.client.get(path) if body is None else self.client.post(path, json=body)
        assert answer.status_code == 200, answer.text
        self.keys[name] = sorted(keys_of(answer.json()))
        self.kept += [path] * keep
        return answer.json()

    def wait(self, name, job):
        while self.client.get(f"jobs/{job['id']}").json()["state"] == "running":
            time.sleep(0.05)
        status = self.client.get(f"jobs/{job['id']}").json()
        assert status["state"] == "done", status
        # What a job last reported as its progress depends on the clock.
        self.keys[name] = sorted(keys_of(status | {"progress": None}))
        return status["result"]

    def solved(self, name):
        job = self.client.post(f"solutions/upload?name={name}", content=(INPUTS / name).read_bytes()).json()
        return self.wait(f"solve {name}", job)["next"]["solution"]

    def explore(self):
        at, matrix = f"solutions/{self.spot}", self.solved("general-sum.csv")
        self.ask("screens", "screens")
        self.ask("examples", "examples")
        self.ask("solutions", "solutions")
        self.ask("solution", at, keep=True)
        self.ask("node", f"{at}/node?line=bet 5", keep=True)
        self.ask("path", f"{at}/path?line=check")
        self.ask("summary", f"{at}/summary", keep=True)
        self.ask("explanation", f"{at}/explanation")
        self.ask("table", f"solutions/{matrix}/table", keep=True)
        hand = {"seed": 1, "seat": "oop", "actions": "check"}
        self.ask("training hand", f"{at}/training/hand", hand)
        self.ask("training summary", f"{at}/training/summary", {"hands": [hand]})
        self.ask("bluff", "bluff?pot=1&bet=2&facing=0&hit=0.2&beaten=0.05&seen=4&of=5")

    def exploit(self):
        at, lock = f"solutions/{self.spot}", {"line": "bet 5", "hands": "top pair", "total": {"fold": 0.9}}
        self.ask("profiles", "profiles")
        self.read = self.ask("lock", f"{at}/locks", {"read": "", "player": "", "lock": lock})["read"]
        self.ask("read", f"{at}/reads/{self.read}", keep=True)
        self.ask("selection", f"{at}/selection?line=bet 5&hands=top pair")
        job = self.client.post("counters", json={"solution": self.spot, "read": self.read}).json()
        self.wait("counter", job)
        self.ask("counter's node", f"counters/{job['id']}/node")
        kept = self.ask("keep", f"counters/{job['id']}/keep", {})["solution"]
        self.kept.append(f"solutions/{kept}/summary")

    def set_up(self):
        form = self.ask("form", f"spots/form?solution={self.spot}", keep=True)
        self.ask("size", "spots/size", {"form": form, "target": "1%"})
        self.ask("range", "ranges/read", {"text": "AA"})
        self.ask("paint", "ranges/paint", {"text": "AA", "cells": ["KK"], "weight": 0.5})
        self.ask("charts", "ranges/library")
        self.client.post("ranges/own", json={"name": "Pairs", "text": "QQ+, JJ:0.5"})
        self.ask("own ranges", "ranges/own", keep=True)

    def flops(self):
        order = {"spot": self.solved("flop.toml"), "count": "2", "target": "1%", "keep": "summaries"}
        self.wait("batch", self.client.post("batches", json=order).json())
        self.ask("report", f"batches/{self.ask('batches', 'batches')['batches'][0]['id']}", keep=True)

    def hands(self):
        at = "hands/" + self.ask("new hands", "hands", {"title": "One hand"})["id"]
        self.client.post(f"{at}/upload?name=hand.txt", content=(INPUTS / "hand.txt").read_bytes())
        self.ask("sets of hands", "hands", keep=True)
        self.ask("hands", at, keep=True)
        self.wait("reading hands", self.client.post(f"{at}/leaks", json={}).json())
        self.ask("leaks", f"{at}/leaks", {})
        (file,) = (path.name for path in (self.folder / at / "files").iterdir())
        self.ask("hand", f"{at}/hand?file={file}&line=1", keep=True)
        self.review = f"{at}/spot", {"file": file, "line": 1, "oop": "77, 65s", "ip": "AA, JTs"}
        self.wait("review", self.client.post(f"{at}/review", json=self.review[1]).json())
        self.ask("reviewed", *self.review)
