const hero = { hp: 3, mp: 4 }
function makeMeter(reads: number) {
  return (stat: keyof typeof hero) => hero[stat] + reads++
}
const [left, right] = [makeMeter(10), makeMeter(20)]
hero.hp++
console.log(left("hp"), right("mp"))

export {}
