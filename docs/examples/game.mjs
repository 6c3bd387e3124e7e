import { distance, sample, solve } from "./puzzle.mjs";

const board = [1, 2, 3, 4, 0, 5, 7, 8, 6];
console.log(`par: ${distance(board)}, hint: ${solve(board)[0]}`);
console.log(`two tiles swapped: ${distance([2, 1, 3, 4, 5, 6, 7, 8, 0])}`);

const level = sample(20);
console.log(`a new level takes ${distance(level)} moves`);
