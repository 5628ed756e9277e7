export { isTruthy as call } from "./convert"
