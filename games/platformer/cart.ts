// Names for what is in hop.p8.

export enum Sprite {
  Rabbit = 1,
  RabbitRunning = 2, // and the next one
  RabbitJumping = 4,
  RabbitFalling = 5,
  RabbitHurt = 6,
  Carrot = 12,
  Sparkle = 13,
  FlagDown = 24,
  FlagUp = 25,
  Sun = 74, // 2x2
  Moon = 76, // 2x2
  Cloud = 96, // 3x1
  Hill = 108, // 4x2
}

/** The flags that the sprite editor shows as a row of dots. */
export enum Flag {
  Solid,
  /** Can be stood on, and jumped through from below. */
  Ledge,
  Hazard,
  Goal,
  Spring,
  /** A creature, whose second picture is the next sprite. */
  Walker,
  Flier,
}

export enum Sound {
  Jump,
  Carrot,
  Stomp,
  Hurt,
  Spring,
  Checkpoint,
  Goal,
}

/** The pattern at which each tune starts. */
export enum Tune {
  None = -1,
  Day = 0,
  Cave = 4,
  Night = 6,
  Home = 8,
}
