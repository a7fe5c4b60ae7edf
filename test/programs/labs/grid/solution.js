const fs = require('node:fs');

function countRises(grid, rows, cols) {
  let rises = 0;
  for (let r = 1; r < rows; r++) {
    for (let c = 1; c < cols; c++) {
      if (grid[r][c] > grid[r - 1][c] && grid[r][c] > grid[r][c - 1]) {
        rises++;
      }
    }
  }
  return rises;
}

function main() {
  const lines = fs.readFileSync(0, 'utf8').split('\n');
  const [rows, cols] = lines[0].split(' ').map(Number);
  const grid = [];
  for (let r = 0; r < rows; r++) {
    grid.push(lines[r + 1].split(' ').map(Number));
  }
  let col = 0;
  while (col < cols) {
    let total = 0;
    for (let r = 0; r < rows; r++) {
      total = total + grid[r][col];
    }
    console.log(`Column ${col + 1}: ${total}`);
    col++;
  }
  console.log(`Rises: ${countRises(grid, rows, cols)}`);
}

main();
