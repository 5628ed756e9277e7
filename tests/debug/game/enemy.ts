const speed = 3

export class Enemy {
  hp = 5
  #hits = 0
  constructor(readonly name: string) {}

  hurt(amount: number): number {
    const left = this.hp - amount * speed
    this.hp = left
    return ++this.#hits
  }
}
