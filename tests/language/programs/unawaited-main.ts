async function main(): Promise<void> {
  let total = 0
  for (let i = 0; i < 20000; i++) total += i
  console.log(`total ${total}`)
}
main()
console.log("after")

export {}
