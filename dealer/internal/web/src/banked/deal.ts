const diceTime = 450;
const betweenStacks = 80;
const flight = 380;

/** Slides each stack from the woodpile to its position, starting where the dice said. The page is usable throughout. */
export function animateDeal(felt: HTMLElement, first: number): Animation[] {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return [];
  const positions = felt.querySelectorAll(".position .lying");
  const stacks = [...felt.querySelectorAll(".woodpile .stack")];
  return stacks.flatMap((stack, nth) => {
    const delay = diceTime + nth * betweenStacks;
    const waiting = stack.animate({ opacity: [1, 1] }, { duration: delay + 40 });
    // A position with no seat is dealt to all the same, and its stack just goes.
    const lying = positions[(first + nth) % stacks.length];
    if (!lying) return [waiting];
    const [from, to] = [stack.getBoundingClientRect(), lying.getBoundingClientRect()];
    const translate = `${from.x + from.width / 2 - to.x - to.width / 2}px ${from.y + from.height / 2 - to.y - to.height / 2}px`;
    const sliding = lying.animate(
      [
        { translate, scale: "0.3 0.9", opacity: 0 },
        { opacity: 1, offset: 0.1 },
        { translate: "0 0", scale: "1", opacity: 1 },
      ],
      { delay, duration: flight, easing: "ease-out", fill: "backwards" },
    );
    return [waiting, sliding];
  });
}
