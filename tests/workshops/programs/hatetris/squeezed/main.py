import re,itertools as I,functools as F
N=[*I.accumulate(map(int,"""
56 2 7 26 6 26 75 1 9 1 7 1 5 2 6 1 9 1 7 1 5 1 17 2 20 2 9 1 6 1 8 2 7 2 6 2 18 2 24 32 2 13 2 19
25 1 6 2 16 2 36 2 2 6 14 124 192 4 2 2 3 3 1 1 17 17 1 7 7 25 5 1 7 25 3 1 3 2 1 6 2 1 1 3 1 4 3
10 1 31 1 22 2 1 1 3 1 4 3 23 2 10 8 55 2 13 4 2 2 2 6 2 6 2 12 2 2 54 1 38 10 38 73 27 5 3 45 2 5
25 1 10 21 10 4 2 1 4 4 71 1 1 1 16 2 1 24 15 2 1 16 1 1 30 29 89 11 1 14 43 21 22 42 25 7 11 53
21 1 8 70 37 1 7 1 2 1 5 3 1 18 1 15 2 4 10 2 15 4 8 2 2 2 22 1 7 1 1 3 4 3 1 16 1 17 2 4 12 2 6 2
1 8 6 4 2 2 22 1 7 1 1 2 1 2 2 34 1 9 10 2 3 16 9 1 3 1 22 1 7 1 2 1 5 3 1 18 1 15 2 4 10 9 1 11 8
2 2 2 22 1 7 1 2 1 5 3 1 33 3 4 10 1 7 11 1 1 6 3 3 1 2 1 1 3 2 1 1 1 2 3 2 3 3 3 12 22 1 21 13 18
8 1 3 1 23 1 16 3 1 26 3 5 2 4 10 8 7 1 1 4 8 1 3 1 23 1 10 1 5 3 1 32 1 1 2 4 10 1 2 18 8 1 3 1
41 2 1 16 1 5 3 1 10 4 19 1 6 5 18 3 24 1 9 1 1 2 7 31 10 17 48 1 1 13 6 10 10 39 2 1 1 2 2 1 1 2
1 6 4 1 7 1 3 1 1 1 1 2 2 1 4 1 1 10 1 2 5 11 10 4 2 32 1 31 20 12 3 1 4 1 4 1 4 1 4 1 4 1 12 1 3
27 5 115 38 1 4 20 11 6 6
""".split()))];A=[chr(c) for a,b in zip(N[::2],N[1::2]) for c in range(a,b)]
S=F.cache(lambda k,t:[(3-y,x) for x,y in S(k,t-1)] if t else [divmod(int(c,16),4) for c in "69ad 59ae 569a 159d 569d 5679 59ad".split()[k]])
f=lambda w,k,x,y,t:all(0<=x+a<10 and y+b<20 and not w[y+b]>>x+a&1 for a,b in S(k,t))
def L(w,k,x,y,t):
    r=[*w]
    for a,b in S(k,t):r[y+b]|=1<<x+a
    r=[v for v in r if v<1023 or r[3]];n=20-len(r);return (0,)*n+(*r,),n
def E(w,h,k):o=[L(w,k,x+d,y,t)[0] for t in range(4) for x in range(-2,9) if f(w,k,x,0,t) for y in [next(y for y in range(max(0,w.count(0)-4),20) if not f(w,k,x,y+1,t))] for d in(0,-1,1) if f(w,k,x+d,y,t)>f(w,k,x+d,y+1,t)];return max(map(h.count,o)),max(v.count(0) for v in o)
P=lambda w,c:[print("|"+"".join([[[" .","__"][y==3],"[]"][w[y]>>x&1],"@@"][(x-3,y) in c] for x in range(10))+"|") for y in range(20)]
w=(0,)*20;h=[];K="";s=0
while not w[3]:
    h+=[w];k=min(range(7),key=lambda k:E(w,h,k));P(w,S(k,0));p=3,0,0
    try:T=input("Keys (l r d u), then Enter to drop, or q to quit: ")
    except EOFError:break
    if T in("q","Q"):break
    for i in["lL4<rR6>dD2vuU8^".find(c)//4 for c in T+"d"*20 if c in"lL4<rR6>dD2vuU8^"]:
        K+=str(i);q=p[0]+(i==1)-(i==0),p[1]+(i==2),(p[2]+(i==3))%4
        if f(w,k,*q):p=q
        elif i==2:break
    w,n=L(w,k,*p);s+=n;w[3] and P(w,[])
B="".join(f"{int(m[1])*4+len(m[0])-1:04b}" for m in re.finditer(r"(.)\1{0,3}",K));B+="0"*(len(B)%8)
print("Lines:",s);print("Replay:","".join(A[int(c.ljust(11,"1"),2)] if c[3:] else str(int(c.ljust(3,"1"),2)) for c in re.findall(".{1,11}",B)))
