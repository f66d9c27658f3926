/** The interface's icons, in the letters of the palette in pixels.ts. Each gets its outline when it is shown. */
export const drawings = {
  // Buttons
  character: `
    ....bbbb....
    ...btttbb...
    ..bbtbbbbb..
    ..bbpbbppb..
    ..bpkppkpb..
    ..dpkppkpd..
    ...pppppp...
    ....pppp....
    ..rrrccrrr..
    .rrrrrrrrrr.
    .mrrryyrrrm.
    .mmrrrrrrmm.`,
  bag: `
    ...tt..tt...
    ...btttttb..
    ....yyyo....
    ...bttttb...
    ..btcttttb..
    .btcttttttb.
    .tcttyyyttb.
    bttttykyttbb
    bttttyyyttbb
    btttttttttbb
    .bbtttttbbb.
    ..bbbbbbbb..`,
  abilities: `
    .xxxxxxxxxx.
    xvvvvvvvvvvx
    xxvvvvyyvvvx
    xxvvvyyvvvvx
    xxvvyyyyyvvx
    xxvvvvyyvvvx
    xxvvvyyvvvvx
    xxvvvyvvvvvx
    xxxxxxxxxxxx
    xwwwwwwrwww.
    xccccccrccc.
    .xxxxxxrxxxx`,
  quests: `
    .cccccccccc.
    twwwwwwwwwct
    ttcccccccctt
    ..cccrrccc..
    ..cccrrccc..
    ..cccrrccc..
    ..cccrrccc..
    ..cccccccc..
    ..cccrrccc..
    ttcccccccctt
    twwwwwwwwwct
    .tttttttttt.`,
  map: `
    ....ccc...cc
    wwwwcccwwwcc
    wggwcccwwwcc
    wgggcccrwrcc
    wwggeccwrwcc
    wwwwcccrwrcc
    wwwwcbcwwwcc
    wwbwcccwwwcc
    wwwwccnuuwcc
    wbwwcnnuuunc
    wwwwtttwuutt
    cccc...ccc..`,
  party: `
    .......yyy..
    ......yyyyy.
    ..bbb.ypppy.
    .bbbbb.ppp..
    .bpppb.ppp..
    ..ppp.nuuun.
    ..ppp.uuuuun
    .mrrrm.uuuun
    mrrrrrm.uuun
    mrrrrrm.nnnn
    mrrrrrm.....
    mmmmmmm.....`,
  guild: `
    yoyyyyyyyyoy
    .uuuuuunnnn.
    .uuuuyynnnn.
    .uuuyyyynnn.
    .uyyyyyyyyn.
    .uuyyyyyynn.
    .uuuyyyynnn.
    .uuyyuuyynn.
    .uuuuuunnnn.
    .uuuuu.nnnn.
    .uuu....nnn.
    .u........n.`,
  friends: `
    ............
    ..rrr..rrr..
    .rwwrrrrrrr.
    rwwrrrrrrrrm
    rwrrrrrrrrrm
    rrrrrrrrrrrm
    .rrrrrrrrrm.
    ..rrrrrrrm..
    ...rrrrrm...
    ....rrrm....
    .....mm.....
    ............`,
  menu: `
    .....ss.....
    ..ss.ss.ss..
    .ssssssssss.
    .sssaaaassa.
    ..ssa..ssa..
    sssa....ssaa
    sssa....ssaa
    ..sss..ssa..
    .sssssssaaa.
    .saaaaaaaaa.
    ..aa.aa.aa..
    .....aa.....`,
  more: `
    ............
    .wwcc..wwyy.
    .wccc..wyyy.
    .ccct..yyyo.
    .cttt..yooo.
    ............
    ............
    .wwuu..wwgg.
    .wuuu..wggg.
    .uuun..ggge.
    .unnn..geee.
    ............`,
  sound: `
    ............
    .....c....w.
    ....cc.....w
    ...ccc..w..w
    cccccc...w.w
    cccccc...w.w
    cccccc...w.w
    tttccc...w.w
    ...tcc..w..w
    ....tc.....w
    .....t....w.
    ............`,
  muted: `
    ............
    .....a......
    ....aa......
    ...aaa......
    aaaaaa.r...r
    aaaaaa..r.r.
    aaaaaa...r..
    aaaaaa..r.r.
    ...aaa.r...r
    ....aa......
    .....a......
    ............`,
  chat: `
    ............
    .wwwwwwwwww.
    wwwwwwwwwwww
    wwwwwwwwwwwc
    wwdwwddwwdwc
    wwdwwddwwdwc
    wwwwwwwwwwwc
    wwwwwwwwwwcc
    .cwwwcccccc.
    ..wwc.......
    ..wc........
    ..c.........`,
  close: `
    ww...ww
    www.www
    .wwwww.
    ..www..
    .wwwww.
    www.www
    ww...ww`,
  move: `
    ....c....
    ...ccc...
    .........
    .c..c..c.
    cc.ccc.cc
    .c..c..c.
    .........
    ...ccc...
    ....c....`,
  tick: `
    .....gg
    ....ggg
    gg.ggg.
    ggggg..
    .ggg...
    ..g....`,
  down: `
    ccccc
    .ccc.
    ..c..`,

  // Empty slots of equipment
  weapon: `
    .........sss
    ........ssss
    .......sssss
    ......sssss.
    .s...sssss..
    .ss.sssss...
    ..sssssa....
    ...sssa.....
    ..sssss.....
    .sss..ss....
    sss.........
    ss..........`,
  head: `
    ....ssss....
    ..ssssssss..
    .ssssssssss.
    .ssssssssss.
    ssssssssssss
    ssssssssssss
    ss...ss...ss
    ss...ss...ss
    sss..ss..sss
    ssss....ssss
    .sss....sss.
    ..ss....ss..`,
  body: `
    ..sss..sss..
    .sssss.ssss.
    ssssssssssss
    ssssssssssss
    ss.ssssss.ss
    ss.ssssss.ss
    ...ssssss...
    ...ssssss...
    ...aaaaaa...
    ..ssssssss..
    ..ssssssss..
    ............`,
  legs: `
    ..aaaaaaaa..
    ..ssssssss..
    ..ssssssss..
    ..ssssssss..
    ..sss..sss..
    ..sss..sss..
    ..sss..sss..
    ..sss..sss..
    ..sss..sss..
    ..sss..sss..
    ..aaa..aaa..
    ............`,
  feet: `
    ............
    ..aaaaa.....
    ..sssss.....
    ..sssss.....
    ..sssss.....
    ..sssss.....
    ..ssssss....
    ..ssssssss..
    ..sssssssss.
    ..sssssssss.
    ..aaa.aaaaa.
    ............`,
  hands: `
    .....s.s....
    ...s.s.s.s..
    ...s.s.s.s..
    ...sssssss..
    ...sssssss..
    ss.sssssss..
    ssssssssss..
    .sssssssss..
    ..sssssss...
    ...ssssss...
    ...aaaaaa...
    ...aaaaaa...`,
  shield: `
    .ssssssssss.
    .ssssaassss.
    .ssssaassss.
    .saaaaaaaas.
    .saaaaaaaas.
    .ssssaassss.
    .ssssaassss.
    ..sssaasss..
    ..ssssssss..
    ...ssssss...
    ....ssss....
    .....ss.....`,
  trinket: `
    ....ssss....
    ...ssssss...
    ....ssss....
    ...aaaaaa...
    ..aa....aa..
    .aa......aa.
    .aa......aa.
    .aa......aa.
    .aa......aa.
    ..aa....aa..
    ...aaaaaa...
    ............`,

  // Marks on the map
  self: `
    ..www..
    .wrrrw.
    wrrrrrw
    wrrwrrw
    wrrrrrw
    .wrrrw.
    ..wrw..
    ...w...`,
  member: `
    .uuu.
    uwuuu
    uuuuu
    uuuun
    .unn.`,
  keeper: `
    .gg.
    gwgg
    ggge
    .ee.`,
  link: `
    ..vvv..
    .vxxxv.
    vxwwxxv
    vxwvxxv
    vxxxxxv
    vxxxxxv
    vvvvvvv`,
  offer: `
    yyy
    ywy
    yyy
    yyo
    .o.
    ...
    yyy
    yyo`,
  handIn: `
    .yyyy.
    yw..yy
    ....yo
    ..yyo.
    ..yo..
    ......
    ..yy..
    ..yo..`,
  goal: `
    ....w....
    ...wyy...
    wwwwyyyyy
    .yyyyyyo.
    ..yyyyo..
    .yyyoyyo.
    .yo...oo.`,
  corpse: `
    .wwwww.
    wwwwwww
    wkkwkkw
    wkkwkkw
    wwwkwws
    .wwwws.
    .w.w.s.`,
};
