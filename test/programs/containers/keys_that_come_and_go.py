# A key that comes and goes, among enough str keys for the dict to index them.
import random
random.seed(1); d={}; ks=[f"k{i}" for i in range(60)]; t=0
for i in range(20000):
    k=random.choice(ks); r=random.random()
    if r<.45: d[k]=i
    elif r<.75: t+=d.pop(k,1)
    elif r<.8 and d: t+=d.popitem()[1]
    elif r<.81: t+=sum(d[x] for x in d); d=d.copy() if r<.801 else d
    else: t+=d.get(k,2)
print(t,len(d))
