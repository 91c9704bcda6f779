// Mistake (any-key-opens): `&&` for `&`, so a door opens without its key once any key is held.
#include <iostream>
#include <queue>
#include <tuple>
using namespace std;
char a[55][55];
int d[55][55][64];
int dx[]={1,-1,0,0},dy[]={0,0,1,-1};
int main(){
  int n,m;cin>>n>>m;
  queue<tuple<int,int,int>> q;
  for(int i=0;i<n;i++)for(int j=0;j<m;j++){
    cin>>a[i][j];
    if(a[i][j]=='0')q.emplace(i,j,0),d[i][j][0]=1;
  }
  while(q.size()){
    int x,y,k;tie(x,y,k)=q.front();q.pop();
    if(a[x][y]=='1'){cout<<d[x][y][k]-1;return 0;}
    for(int i=0;i<4;i++){
      int X=x+dx[i],Y=y+dy[i],K=k;
      if(X<0||Y<0||X>=n||Y>=m||a[X][Y]=='#')continue;
      char c=a[X][Y];
      if('a'<=c&&c<='f')K|=1<<(c-'a');
      if('A'<=c&&c<='F'&&!(k&&(1<<(c-'A'))))continue;
      if(!d[X][Y][K])d[X][Y][K]=d[x][y][k]+1,q.emplace(X,Y,K);
    }
  }
  cout<<-1;
}
