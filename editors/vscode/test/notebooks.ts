// Notebooks that several tests open.

export const MERLIN = `> # Merlin's Magic Square
> Reach the goal $g$: solve $Ap = g - b$.

mod 2
size 3x3
moves merlin
goal [1 1 1; 1 0 1; 1 1 1]

exercise 1 "Two presses" 2 points
solve [1 0 1; 1 1 1; 1 1 0] {
}
`;
