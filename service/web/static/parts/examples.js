// Requests to start from.

const flib = { type: "flib", sequence: "010011", repeat: 5 };
const fortyTwo = { type: "expression", target: 42 };

const bitsOf = (text) =>
  [...text].map((letter) => letter.charCodeAt().toString(2).padStart(7, "0")).join("");

export const RUNS = {
  "Flib: predict a repeating pattern": { problem: flib },
  "Flib: the classic algorithm": { preset: "classic", problem: flib },
  "Flib: a long climb, worth watching": {
    name: "A long climb",
    problem: { type: "flib", sequence: bitsOf("survival of the fittest"), repeat: 600, states: 24 },
    ga: { population_size: 200, local_search: false, restart_after: 0 },
    stop: { max_generations: 1000, max_seconds: 60 },
  },
  "Flib: the weather, with a holdout": {
    problem: {
      type: "flib",
      sequence: "sun sun rain cloud sun sun rain rain cloud",
      split: "words",
      repeat: 10,
      states: 2,
      holdout: 0.2,
    },
  },
  "Expression: make 42": { problem: fortyTwo },
  "Expression: the classic algorithm": { preset: "classic", problem: fortyTwo },
  "Expression: a large number": { problem: { type: "expression", target: 123456789012 } },
  "Tiles: Countdown": { problem: { type: "tiles", numbers: [25, 50, 75, 100, 3, 6], target: 952 } },
  "Tiles: the 24 game": {
    problem: { type: "tiles", numbers: [3, 3, 8, 8], target: 24, use: "all", fractions: true },
  },
};

export const CONTINUATIONS = {
  "With the same settings": {},
  "100 generations more, even if solved": { stop: { on_solution: false, max_generations: 100 } },
  "With local search": { ga: { local_search: true } },
};

export const SWEEPS = {
  "The two published flib settings": {
    spec: { name: "Published settings", preset: "classic", problem: flib, seed: 0 },
    grid: {
      ga: [
        { population_size: 12, kill_off: 2, mutation_rate: 0.1 },
        { population_size: 25, kill_off: 5, mutation_rate: 0.2 },
      ],
    },
    seeds: 200,
  },
  "Classic against tuned": {
    spec: { name: "Classic against tuned", problem: fortyTwo },
    grid: { preset: ["classic", "tuned"] },
    seeds: 50,
  },
};
