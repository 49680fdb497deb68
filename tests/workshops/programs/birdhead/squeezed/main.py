import random as r
from itertools import combinations as C
def L(h,t):
    B=lambda c:all(x>=y for x,y in zip(c,t))
    return [["play",list(c)] for c in sorted({c for n in([len(t)] if t else range(1,min(4,len(h)))) for c in C(h,n) if(B(c) if t else len({*c})<2)})]+[["discard",h[:len(t)]]]*(not B(h))
def U(h,l):
    print("Your hand:",h)
    while (w:=input("play CARDS, discard CARDS or quit: ").split())!=["quit"]:
        if w and all(map(str.isdecimal,w[1:])) and (a:=[w[0],sorted(map(int,w[1:]))]) in l: return a
        print("Choose from",l)
    raise EOFError
def G():
    d=sorted([*range(2,12)]*5);p=[0]*4;u=r.randrange(4)
    while max(p)<22:
        r.shuffle(d);n=min(10,len(d)//4);H=[sorted(d[s*n:s*n+n]) for s in range(4)]
        while H[0][1:]:
            t=[]
            for s in [(u+i)%4 for i in range(4)]:
                l=L(H[s],t);a=max(l,key=lambda a:(len(a[1]),a[1])) if s%2 else r.choice(l) if s else U(H[s],l)
                print(f"Seat {s} ({['You','Greedy','Random','Greedy'][s]}):",a);[H[s].remove(c) for c in a[1]];t,u=[(t,u),(a[1],s)][a[0]=="play"]
            print(f"Seat {u} takes the trick.")
        z=sum(H,[]);print("Last cards:",z)
        for s in [(u+i)%4 for i in range(4)]:
            if z[s]==max(z):p[s]+=z[s];d.remove(z[s]);u=(s+1)%4
        print("Minus points:",p)
    [print(f"Seat {s} wins.") for s in range(4) if p[s]==min(p)]
try:G()
except EOFError:print("Game cancelled.")
