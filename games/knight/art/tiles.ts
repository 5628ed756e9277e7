import { Bitmap } from "handcart"
import { palette } from "./palette"

/** The letter that stands for each of the tiles below, in their order. */
export const LETTERS = ".,#=T~ODKPHhC*|"

export function tileOf(letter: string): number {
  return LETTERS.indexOf(letter)
}

// prettier-ignore
export const tileArt = Bitmap.fromSheet([
  [
    "________________ ________________ llllllllllllllll lllllllllllllllk llllllllllllllll BBBBBBBBBBBBBBBB",
    "________________ ________________ ssssssssssssssss lssssssssssssssk ssssssssssssssss BBBBBBBBBBBBBBBB",
    "________________ ________________ kkkkkkkkkkkkkkkk lssssssssssssssk kkkkkkkkokkkkkkk BBBBBBBBBBBBBBBB",
    "________________ ________________ sssssssksssssssk lssssssssssssssk sssssssoossssssk BBBBBBBBBBBBBBBB",
    "________________ __dddd__________ sddddddksddddddk lssdsssssssssssk sdddddooyodddddk BBcccBBBBBBBBBBB",
    "________________ __dddd_ddd______ sddddddksddddddk lssssssssssssssk sddddroyyorddddk BcBBBcBBBBBBBBBB",
    "________________ __dddd_ddd______ kkkkkkkkkkkkkkkk lssssssssssssssk kkkkkoywwyokkkkk BBBBBBBBBBBBBBBB",
    "________________ ________________ ssskssssssskssss lssssssssssssssk sssksoywwyokssss BBBBBBBBBBBBBBBB",
    "________________ _____ddddd_dd___ dddksddddddksddd lssssssssssssssk dddksdoyyodksddd BBBBBBBBBBBBBBBB",
    "________________ _____ddddd_dd___ dddksddddddksddd lssssssssssssssk dddkskllllkksddd BBBBBBBBBBBBBBBB",
    "________________ _____kkkkk______ kkkkkkkkkkkkkkkk lssssssssssddssk kkkkkkkbbkkkkkkk BBBBBBBBBBcccBBB",
    "________________ ________________ sssssssksssssssk lssssssssssssssk sssssskbbksssssk BBBBBBBBBcBBBcBB",
    "________________ ________________ sddddddksddddddk lssssssssssssssk sdddddkbbkdddddk BBBBBBBBBBBBBBBB",
    "________________ ________________ dddddddkdddddddk lssssssssssssssk dddddddkkddddddk BBBBBBBBBBBBBBBB",
    "________________ ________________ kkkkkkkkkkkkkkkk lddddddddddddddk kkkkkkkkkkkkkkkk BBBBBBBBBBBBBBBB",
    "________________ ________________ kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk BBBBBBBBBBBBBBBB",
  ],
  [
    "________________ ssllllllllllllss ________________ ________________ ________________ ________________",
    "____kkkkkkkk____ slkkkkkkkkkkkkls ________________ ______bbbb______ ________________ ________________",
    "___kbbbbbbbbk___ lkbbkbbbbbbkbbkl ________________ ______bbbb______ ___rrr____rrr___ ___kkk____kkk___",
    "__kbkkkkkkkkbk__ lkobkobbbbokbokl ________________ _____llllll_____ __rrrrr__rrrrr__ __kkkkk__kkkkk__",
    "__kbkbbbbbbkbk__ lkobkobbbbokbokl __yyy___________ ______l__l______ _rrwwrrrrrrrrrr_ _kkkkkkkkkkkkkk_",
    "__kbbkkkkkkbbk__ lkllllllllllllkl _ywyyy__________ ______l__l______ _rrwrrrrrrrrrrr_ _kkkkkkkkkkkkkk_",
    "__klbbbbbbbblk__ lkobkbyyyybkbokl yy___yy_________ _____l____l_____ _rrrrrrrrrrrrrr_ _kkkkkkkkkkkkkk_",
    "__kbllllllllbk__ lkobkyykkyykbokl yy___yyyyyyyyyy_ ____l______l____ __rrrrrrrrrrrr__ __kkkkkkkkkkkk__",
    "__koboboobobok__ lkobkyykkyykbokl yy___yyoooyyoyy_ ___lrrrrrrrrl___ ___rrrrrrrrrr___ ___kkkkkkkkkk___",
    "__koboboobobok__ lkobkbykkybkbokl _yyyyo____yy_yy_ ___lrwrrrrrrl___ ____rrrrrrrr____ ____kkkkkkkk____",
    "__klbobooboblk__ lkobkbyyyybkbokl __ooo_____oo_oo_ ___lrwrrrrrrl___ _____rrrrrr_____ _____kkkkkk_____",
    "__kbllllllllbk__ lkllllllllllllkl ________________ ___lrrrrrrrrl___ ______rrrr______ ______kkkk______",
    "__koboboobobok__ lkobkobbbbokbokl ________________ ____lrrrrrrl____ _______rr_______ _______kk_______",
    "___kbbbbbbbbk___ lkobkobbbbokbokl ________________ _____llllll_____ ________________ ________________",
    "____kkkkkkkk____ lkbbkbbbbbbkbbkl ________________ ________________ ________________ ________________",
    "________________ kkkkkkkkkkkkkkkk ________________ ________________ ________________ ________________",
  ],
  [
    "________________ s______ss______s _ommmmmmmmmmmmo_",
    "________________ _s___ssssss___s_ _ommmmmmmmmmmmo_",
    "________________ __sss__ss__sss__ _ommmmmmmmmmmmo_",
    "_______ww_______ __ss___ss___ss__ _ommmmmoommmmmo_",
    "_w_____yy_____w_ __s_s_ssss_s_s__ _ommmmmoommmmmo_",
    "_y____yyyy____y_ _s___s_ss_s___s_ _ommmmmmmmmmmmo_",
    "_yy___yyyy___yy_ _s__s_ssss_s__s_ _ommmmmmmmmmmmo_",
    "_yyy_yyyyyy_yyy_ ssssssssssssssss _ommmmmmmmmmmmo_",
    "_yyyyyyyyyyyyyy_ _s__s_ssss_s__s_ _ommmmmmmmmmmmo_",
    "_yycyyyrryyycyy_ _s___s_ss_s___s_ _ommmmmmmmmmmmo_",
    "_yycyyyrryyycyy_ __s_s_ssss_s_s__ _ommmmmmmmmmmmo_",
    "_yyyyyyyyyyyyyy_ __ss___ss___ss__ _ommmmmoommmmmo_",
    "_oooooooooooooo_ __sss__ss__sss__ _ommmmmoommmmmo_",
    "________________ _s___ssssss___s_ _ommmmmmmmmmmmo_",
    "________________ s______ss______s _ommmmmmmmmmmmo_",
    "________________ ________________ _ommmmmmmmmmmmo_",
  ],
], palette)
