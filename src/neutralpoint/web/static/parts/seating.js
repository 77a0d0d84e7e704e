// Where seats are drawn round a table.

/** Seats are numbered in order of first action. Heads-up, the small blind has the button. */
export const buttonSeat = (seats) => Math.max(seats - 3, 0);

/** The style of the seat so many places clockwise from the bottom: --x and --y, each from -1 to 1. */
export function aroundTable(places, seats) {
  const angle = (2 * Math.PI * places) / seats;
  // The power pushes seats out from an ellipse towards the rail's corners.
  const out = (part) => (Math.sign(part) * Math.abs(part) ** 0.8).toFixed(3);
  return { "--x": out(-Math.sin(angle)), "--y": out(Math.cos(angle)) };
}
