// The screens of common phones, as width and height, less the browser's own bars.

/** A scenario's options for a usual phone. */
export const PHONE = { screen: [390, 664] };

export const UPRIGHT = [320, 360, 375, 390, 412].map((width) => [width, 600]);

export const SIDEWAYS = [
  [568, 320],
  [664, 390],
  [844, 340],
];
