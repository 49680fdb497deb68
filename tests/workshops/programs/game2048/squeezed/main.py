import random
R=range(16);L={"l":[R[i*4:i*4+4] for i in range(4)],"u":[R[i::4] for i in range(4)]};L["r"]=[x[::-1] for x in L["l"]];L["d"]=[x[::-1] for x in L["u"]]
def go(t): return [] if not t else [t[:2]]+go(t[2:]) if t[:1]==t[1:2] else [t[:1]]+go(t[1:])
def mv(b,k): g=[go([b[i] for i in l if b[i]]) for l in L[k]];d={i:sum(p) for l,x in zip(L[k],g) for i,p in zip(l,x)};return [d.get(i,0) for i in R],[p[0] for x in g for p in x if p[1:]]
def put(b): i=random.choice([i for i in R if not b[i]]);b[i]=[2,4][random.random()<.5]
def show(b,s): print("\n".join(["+------"*4+"+"]+["|"+"".join(str(b[i] or "").center(6)+"|" for i in l) for l in L["l"]]+["+------"*4+"+",f"score: {s}"]))
b=[0]*16;s=0;put(b);put(b);show(b,s)
while any(mv(b,k)[0]!=b for k in L):
    try: k=input("l, r, u or d? ")
    except (EOFError,KeyboardInterrupt): break
    n,m=mv(b,k) if k in L else (b,[]);[print(f"{t}+{t}={2*t}") for t in m];s+=2*sum(m);n!=b and (put(b:=n),show(b,s))
print("final score:",s)
