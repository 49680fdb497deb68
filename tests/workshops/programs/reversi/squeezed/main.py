import random
H="9455554940333304"+"53444435"*4+"4033330494555549"
b={(3,3):-1,(4,4):-1,(3,4):1,(4,3):1}
n=lambda s:"abcdefgh"[s[1]]+str(s[0]+1)
w=lambda r,c,d,e,k,a:w(r+d,c+e,d,e,k,a+[(r+d,c+e)]) if b.get((r+d,c+e))==-k else a*(b.get((r+d,c+e))==k)
L=lambda k:{(r,c):f for r in range(8) for c in range(8) if (r,c) not in b and (f:=[s for d in(-1,0,1) for e in(-1,0,1) for s in w(r,c,d,e,k,[])])}
S=lambda:print("  a b c d e f g h",*[str(r+1)+"".join(" "+"-XO"[b.get((r,c),0)] for c in range(8)) for r in range(8)],sep="\n")
def A(p,o,x=""):
    while (t:=input(p).strip().lower()) not in o: x and print(x)
    return t
try:
    print("1: human against human, 2: human against computer, 3: computer against computer");m=A("Mode: ",[*"123"]);P={k:m>z and A(t+"'s level (easy or hard): ",["easy","hard"]) for k,z,t in((1,"2","Black"),(-1,"1","White"))};k=1;S()
    while (M:=L(k)) or L(-k):
        N=["White (O)","Black (X)"][k>0];v={s:[s[0]%7+s[1]%7>0,H[s[0]*8+s[1]]][P[k]=="hard"] for s in M}
        if M: s=random.choice([s for s in M if v[s]==max(v.values())]) if P[k] else [print(n(s),"flips",len(M[s])) for s in M] and {n(s):s for s in M}[A("Your move: ",[*map(n,M)],"You cannot play there.")];b.update(dict.fromkeys([s,*M[s]],k));print(N,"plays",n(s));S()
        else: print(N,"passes")
        k=-k
    x,o=map([*b.values()].count,(1,-1));print("Black",x,"White",o);print(["A draw","Black wins","White wins"][(x>o)-(x<o)])
except (EOFError,KeyboardInterrupt): print()
