/** Why some bytes are not the firmware that was wanted, as a clause such as "it is incomplete". */
export class FirmwareFault extends Error {}
