"""Bad input raises, and long calls leave the interpreter responsive."""
import random
import signal
import subprocess
import sys
import threading
import time
import warnings
from itertools import product
from types import MappingProxyType

import numpy as np
from harness import ROOT, Case
from staged import ENVIRONMENT, grid_edges, gridrec

FUNCTIONS = (gridrec.jigsaw, gridrec.ninja, gridrec.domino, gridrec.recover, gridrec.points, gridrec.mesh, gridrec.picture)

# 120 chips have too many fillings to count.
ENDLESS = str(ROOT / "tests/data/domino/sets/double14.in")


class Safety(Case):
    def test_malformed_input_says_why(self):
        square = grid_edges(2, 2)
        cases = [
            ("shape \\(5, 3\\), expected \\(m, 2\\)", gridrec.recover, np.ones((5, 3)), {}),
            ("found 1.5 in row 0", gridrec.recover, np.array([[1.5, 2]]), {}),
            ("float32 holds exactly", gridrec.recover, np.array([[1e9, 2]], np.float32), {}),
            ("float32 holds exactly", gridrec.recover, np.array([[0, 2**24], [2**24 + 1, 5]], np.float32), {}),
            ("expected an integer", gridrec.jigsaw, [(0, 0, 0, 2.0**53), (0, 2.0**53, 0, 0)], {}),
            ("expected a pair", gridrec.recover, [{"source": 0, "target": 1}], {}),
            ("for `lattice`", gridrec.recover, square, {"lattice": ["square", "king"]}),
            ("masked", gridrec.points, list(np.ma.masked_equal(square, 3)), {}),
            ("masked", gridrec.recover, np.ma.masked_equal(square, 0), {}),
            ("expected a pair", gridrec.recover, [(1, 2, 0.5)], {}),
            ("expected a pair", gridrec.recover, ["ab", "bc"], {}),
            ("missing value", gridrec.recover, [(1.0, float("nan"))], {}),
            ("found 0 edges", gridrec.recover, [], {}),
            ("for `lattice`", gridrec.recover, square, {"lattice": "cubic"}),
            ("NUL", gridrec.recover, square, {"lattice": "square\0repair"}),
            ("from_='csv'", gridrec.recover, square, {"from_": "csv"}),
            ("for `time_limit`", gridrec.recover, square, {"time_limit": float("nan")}),
            ("point 1 that is not finite", gridrec.points, [(0, 0), (np.inf, 0)], {}),
            ("complex", gridrec.points, np.zeros((4, 2), complex), {}),
            ("found -1 in row 0", gridrec.mesh, [(-1, 0, 1, 2)], {}),
            ("node 9", gridrec.mesh, [(0, 1, 2, 9)], {"points": np.zeros((4, 3))}),
            ("expected the points", gridrec.mesh, [(0, 1, 2, 3)], {"weld": 0.1}),
            ("found 4294967297", gridrec.ninja, [(2**32 + 1, 2)] * 4, {}),
            ("one word", gridrec.jigsaw, [(0, 0, 0, "a b")], {}),
            ("one word", gridrec.jigsaw, [(0, 0, 0, "#a")], {}),
            ("a third time", gridrec.jigsaw, [(1, 1, 1, 0)], {}),
            ("3 cells in row 1", gridrec.domino, ["aabb", "ccd"], {}),
            (":2:3: found 'x'", gridrec.ninja, self.file("bad", "2\n1 x\n"), {}),
        ]
        for message, function, data, options in cases:
            self.assertRaisesRegex(ValueError, message, function, data, **options)
        for function, data in product(FUNCTIONS, (None, 5, {(0, 0): [(0, 1)]}, MappingProxyType({(0, 0): [(0, 1)]}))):
            self.assertRaises(ValueError if data and data != 5 and function is gridrec.recover else TypeError, function, data)
        self.assertRaises(FileNotFoundError, gridrec.recover, self.folder / "absent")
        self.assertRaises(OSError, gridrec.points, self.folder)
        self.assertRaisesRegex(ValueError, "expected text, json", gridrec.recover(square).render, "png")

    def test_random_input_ends_in_a_result_or_an_exception(self):
        chance = random.Random(1)
        numbers = np.random.default_rng(1)
        odd = [None, 5, [], [[]], [[[1]]], [None], [[None] * 4], np.empty((0, 0)), np.empty((3, 0)), [""], [[2**64] * 2], np.zeros((4, 4), bool)]
        results = 0
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", gridrec.Note)
            for turn in range(6000):
                shape = (chance.choice([0, 1, 2, 4, 12, 30]), chance.choice([1, 2, 3, 4, 8]))
                data = odd[turn // 7] if turn < 7 * len(odd) else numbers.integers(0, chance.choice([2, 5, 40]), shape).astype(chance.choice("bIqfd"))
                try:
                    result = FUNCTIONS[turn % 7](data)
                except (ValueError, TypeError, gridrec.NoSolution, gridrec.Undecided):
                    continue
                result.__getstate__()
                result._repr_svg_()
                results += 1
        self.assertGreater(results, 100)

    def test_other_threads_run_during_a_call(self):
        ticks = []
        is_over = threading.Event()

        def tick():
            while not is_over.wait(0.001):
                ticks.append(time.monotonic())

        ticker = threading.Thread(target=tick)
        ticker.start()
        start = time.monotonic()
        try:
            self.assertRaises(gridrec.Undecided, gridrec.domino, ENDLESS, time_limit=1)
        finally:
            is_over.set()
        ticker.join()
        self.assertTrue([moment for moment in ticks if start + 0.2 < moment < start + 0.8])

    def test_ctrl_c_stops_a_call(self):
        script = f"import gridrec\ntry:\n    print(flush=True)\n    gridrec.domino({ENDLESS!r}, time_limit=0)\nexcept KeyboardInterrupt:\n    print('stopped')"
        with subprocess.Popen([sys.executable, "-c", script], env=ENVIRONMENT, stdout=subprocess.PIPE, text=True,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as child:
            child.stdout.readline()
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            try:
                self.assertEqual(child.communicate(timeout=60)[0], "stopped\n")
            finally:
                child.kill()

    def test_only_numpy_is_imported(self):
        script = "import gridrec, sys; gridrec.recover([(1, 2)]); print({'networkx', 'scipy', 'pandas', 'PIL'} & set(sys.modules))"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", script], env=ENVIRONMENT, text=True), "set()\n")
